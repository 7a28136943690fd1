"""The mathematics: numpy and scipy only, no input or output."""
