"""Finishes: clears of a few digits that need no Add. Puzzles, and the lesson of a review, are made of them."""
