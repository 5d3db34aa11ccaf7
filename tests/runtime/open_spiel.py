"""Prints random games of OpenSpiel's Hex and Goofspiel as JSON, for classics.rs to replay."""

import json
import random

import pyspiel


def hex_game(size):
    state = pyspiel.load_game("hex", {"board_size": size}).new_initial_state()
    moves = []
    while not state.is_terminal():
        move = random.choice(state.legal_actions())
        moves.append({"legal": state.legal_actions(), "chosen": move})
        state.apply_action(move)
    return {"size": size, "moves": moves, "returns": state.returns()}


def goofspiel_game(players):
    options = {"players": players, "num_cards": 13, "returns_type": "total_points"}
    state = pyspiel.load_game("goofspiel", options).new_initial_state()
    prizes, rounds = [], []
    while not state.is_terminal():
        if state.is_chance_node():
            prizes.append(random.choice(state.legal_actions()))
            state.apply_action(prizes[-1])
        else:
            legal = [state.legal_actions(seat) for seat in range(players)]
            rounds.append(
                {"legal": legal, "chosen": [random.choice(own) for own in legal]}
            )
            state.apply_actions(rounds[-1]["chosen"])
    return {"prizes": prizes, "rounds": rounds, "returns": state.returns()}


random.seed(1)
hex_games = [hex_game(size) for size in (2, 3, 5, 11, 19) for _ in range(20)]
goofspiel_games = [goofspiel_game(players) for players in (2, 3, 4) for _ in range(30)]
print(json.dumps({"hex": hex_games, "goofspiel": goofspiel_games}))
