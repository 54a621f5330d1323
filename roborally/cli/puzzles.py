"""`roborally puzzles`: lists the puzzles that come with the game."""

import argparse
import json


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("puzzles", help="list the puzzles")
    parser.add_argument(
        "--json", action="store_true", help="print each, with its solution, as a case for resolve"
    )
    parser.set_defaults(run=list_puzzles)


def list_puzzles(args: argparse.Namespace) -> None:
    from roborally.presenter.puzzles.progress import all_kept_places
    from roborally.presenter.puzzles.wording import puzzle_name
    from roborally.puzzles.cases import as_case
    from roborally.puzzles.collection import kept_puzzle

    for place in all_kept_places():
        name, puzzle = puzzle_name(place), kept_puzzle(*place)
        summary = f"{name:<12} {puzzle.goal:<8} {len(puzzle.position.hand)} cards"
        print(json.dumps(as_case(name, puzzle)) if args.json else summary)
