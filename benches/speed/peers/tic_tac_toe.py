"""Prints how many random games of tic-tac-toe OpenSpiel plays in a second."""

import random
import time

import pyspiel

GAME = pyspiel.load_game("tic_tac_toe")


def rate(seconds: float) -> float:
    start = time.perf_counter()
    games = 0
    while time.perf_counter() - start < seconds:
        state = GAME.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        state.returns()
        games += 1
    return games / (time.perf_counter() - start)


print(max(rate(0.4) for _ in range(5)))
