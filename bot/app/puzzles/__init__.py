"""Where puzzles come from: a stock that is dealt ahead, and the finishes that a player missed."""
