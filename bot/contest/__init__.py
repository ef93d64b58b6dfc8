"""The competition's rules: days, results, places and streaks. Pure, like the game's."""
