"""The names of the rules that no directive calls."""

CREATE, ROUND = "create", "round"
ARRIVAL, FIGHT_START, EACH_ROUND, FIGHT_END = "arrival", "fight start", "each round", "fight end"
FOE_FALLS, FLIGHT = "foe falls", "flee"
HOOKS = (ARRIVAL, FIGHT_START, EACH_ROUND, FOE_FALLS, FLIGHT, FIGHT_END)
IN_FIGHTS = (ROUND, FIGHT_START, FOE_FALLS, FLIGHT)
