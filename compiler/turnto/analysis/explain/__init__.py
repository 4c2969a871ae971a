"""Why games are won and lost: what decides them, how health fares, and what an author should look at."""
