"""Finding the smallest changes that give each hero a chosen share of victories."""
