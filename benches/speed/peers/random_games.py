"""Prints how many random games OpenSpiel plays in a second, of the game that is named."""

import random
import sys
import time

import pyspiel

GAME = pyspiel.load_game(sys.argv[1])


def play_in_turn() -> None:
    state = GAME.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    state.returns()


def play_at_once() -> None:
    state = GAME.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(random.choice(state.legal_actions()))
        else:
            state.apply_actions([random.choice(state.legal_actions(s)) for s in (0, 1)])
    state.returns()


def rate(seconds: float) -> float:
    is_in_turn = GAME.get_type().dynamics == pyspiel.GameType.Dynamics.SEQUENTIAL
    play = play_in_turn if is_in_turn else play_at_once
    start = time.perf_counter()
    games = 0
    while time.perf_counter() - start < seconds:
        play()
        games += 1
    return games / (time.perf_counter() - start)


print(max(rate(0.4) for _ in range(5)))
