"""Usage: score.py TRUTH WEFT_MODELS BASIC_MODELS LEAST_PERCENT_RIGHT"""

import json
import statistics
import sys
from pathlib import Path

MOST_PERCENT_OF_CONSTANTS_GROWING = 3


def shape(function):
    return sorted(
        [(factor["param"], factor["power"], factor["log"]) for factor in term["factors"]]
        for term in function["terms"]
    )


def percent(flags):
    return 100 * statistics.mean(map(float, flags))


def score(name, functions, output):
    """Prints a line, and returns the percentages of right shapes and of growing constants."""
    models = {model["callpath"]: model for model in output["models"]}
    pairs = [(function, models[path]) for path, function in functions.items()]
    far = [(function["far_value"], model["predictions"][0]) for function, model in pairs]
    right = percent(shape(function) == shape(model) for function, model in pairs)
    growing = percent(bool(model["terms"]) for function, model in pairs if not function["terms"])
    error = 100 * statistics.median(abs(found["value"] / true - 1) for true, found in far)
    covered = percent(found["low"] <= true <= found["high"] for true, found in far)
    print(
        f"  {name:5}  {right:.1f}% right, {growing:.1f}% of constants with a term;"
        f" at p=256 {error:.1f}% median error, {covered:.0f}% in the interval"
    )
    return right, growing


def main():
    truth, weft, basic = (json.loads(Path(name).read_text()) for name in sys.argv[1:4])
    least = float(sys.argv[4])
    print(f"{truth['suite']}, seed {truth['seed']}, {len(truth['functions'])} functions")
    right, growing = score("weft", truth["functions"], weft)
    score("basic", truth["functions"], basic)
    if right < least or growing > MOST_PERCENT_OF_CONSTANTS_GROWING:
        sys.exit(
            f"FAILED: the targets are {least:.0f}% right and at most"
            f" {MOST_PERCENT_OF_CONSTANTS_GROWING}% of constants with a term"
        )


main()
