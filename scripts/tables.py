"""Compare `likewise align fit` with scikit-learn's linear and boosted models on aggregates.

    go build ./cmd/likewise
    python3 scripts/tables.py --likewise ./likewise $DATA/tables/*.train.csv

Each NAME.train.csv has a NAME.test.csv beside it, and both have the columns `set` and
`answer`. The score is the share of right classes, or the mean absolute error. With
--folds, the test files are not read: the training file is cross-validated instead.

The baselines get a set's size; the mean, least, greatest, sum and deviation of each
number, and its share of blanks; the same of a date's time, month, weekday and hour; and
the count and share of each common category. For numbers, each kind of model is fitted
both to the squared and to an absolute error, and the better test score is shown.
"""

import argparse
import csv
import json
import math
import random
import subprocess
import tempfile
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import HuberRegressor, LogisticRegression, LogisticRegressionCV, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

Row = dict[str, str]
Set = list[Row]
Aggregator = Callable[[Set], list[float]]

COMMON_CATEGORIES = 30


def read_sets(path: Path) -> list[Set]:
    sets: dict[str, Set] = {}
    with path.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            sets.setdefault(row["set"], []).append(row)
    return list(sets.values())


def write_sets(path: Path, sets: list[Set]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(sets[0][0]))
        writer.writeheader()
        writer.writerows(row for rows in sets for row in rows)


def parses(parse: Callable[[str], object], cells: list[str]) -> bool:
    try:
        for cell in cells:
            parse(cell)
    except ValueError:
        return False
    return True


def number_aggregator(column: str, parse: Callable[[str], float]) -> Aggregator:
    def aggregate(rows: Set) -> list[float]:
        values = [parse(row[column]) for row in rows if row[column]]
        statistics = [float(f(values)) if values else math.nan for f in (np.mean, min, max, sum, np.std)]
        return [*statistics, 1 - len(values) / len(rows)]

    return aggregate


def category_aggregator(column: str, names: list[str]) -> Aggregator:
    def aggregate(rows: Set) -> list[float]:
        counts = Counter(row[column] for row in rows)
        return [counts[name] / per for name in names for per in (1, len(rows))]

    return aggregate


def aggregators(train: list[Set]) -> Iterator[Aggregator]:
    yield lambda rows: [len(rows)]
    date = datetime.fromisoformat
    for column in (name for name in train[0][0] if name not in ("set", "answer")):
        cells = [row[column] for rows in train for row in rows if row[column]]
        if parses(float, cells):
            yield number_aggregator(column, float)
        elif parses(date, cells):
            yield number_aggregator(column, lambda cell: date(cell).replace(tzinfo=timezone.utc).timestamp())
            yield number_aggregator(column, lambda cell: date(cell).month)
            yield number_aggregator(column, lambda cell: date(cell).weekday())
            yield number_aggregator(column, lambda cell: date(cell).hour)
        else:
            yield category_aggregator(column, [name for name, _ in Counter(cells).most_common(COMMON_CATEGORIES)])


def baselines(classes: bool) -> dict[str, list[BaseEstimator]]:
    def scaled(model: BaseEstimator) -> BaseEstimator:
        return make_pipeline(SimpleImputer(), StandardScaler(), model)

    if classes:
        return {
            "linear": [scaled(LogisticRegression(max_iter=1000)), scaled(LogisticRegressionCV(Cs=6, scoring="neg_log_loss"))],
            "boosted": [HistGradientBoostingClassifier(random_state=0)],
        }
    return {
        "linear": [scaled(RidgeCV(np.logspace(-2, 4, 13))), scaled(HuberRegressor())],
        "boosted": [HistGradientBoostingRegressor(loss=loss, random_state=0) for loss in ("squared_error", "absolute_error")],
    }


def answers(sets: list[Set], classes: bool) -> NDArray:
    return np.array([rows[0]["answer"] for rows in sets], dtype=str if classes else float)


def miss(predicted: NDArray, truths: NDArray, classes: bool) -> float:
    """Return the share of wrong classes, or the mean absolute error."""
    return float(np.mean(predicted != truths if classes else np.abs(predicted.astype(float) - truths)))


def run_baselines(train: list[Set], test: list[Set], classes: bool) -> dict[str, list[float]]:
    functions = list(aggregators(train))
    x_train, x_test = (np.array([[v for f in functions for v in f(rows)] for rows in sets]) for sets in (train, test))
    y_train, y_test = answers(train, classes), answers(test, classes)
    return {
        kind: [miss(model.fit(x_train, y_train).predict(x_test), y_test, classes) for model in models]
        for kind, models in baselines(classes).items()
    }


@dataclass
class Outcome:
    model: str
    miss: float  # on the test sets
    reported: float
    error: float  # that was stated with it


def run_likewise(command: str, flags: list[str], train: Path, test: Path, classes: bool) -> Outcome:
    def run(*args: object) -> str:
        return subprocess.run([command, "align", *map(str, args)], check=True, capture_output=True, text=True).stdout

    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model.json")
        fit = json.loads(run("fit", train, "--out", model, "--json", *flags))
        predicted = np.array(run("predict", model, test).splitlines())
    truths = answers(read_sets(test), classes)
    return Outcome(fit["network"], miss(predicted, truths, classes), fit["score"]["miss"], fit["score"]["missError"])


def splits(train: Path, folds: int) -> Iterator[tuple[Path, Path]]:
    """Yield a training file with its test file, or else each fold of the training file as two such files."""
    if not folds:
        yield train, train.with_name(train.name.replace(".train.", ".test."))
        return
    sets = read_sets(train)
    random.Random(1).shuffle(sets)
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "train.csv"), Path(folder, "test.csv")
        for fold in range(folds):
            write_sets(paths[0], [rows for i, rows in enumerate(sets) if i % folds != fold])
            write_sets(paths[1], sets[fold::folds])
            yield paths


def compare(table: Path, args: argparse.Namespace) -> str:
    classes = not parses(float, [rows[0]["answer"] for rows in read_sets(table)])
    flags = ["--steps", args.steps] if args.steps else ["--budget", args.budget]
    theirs, ours = [], []
    for train, test in splits(table, args.folds):
        if not args.no_baselines:
            theirs.append(run_baselines(read_sets(train), read_sets(test), classes))
        if args.likewise:
            ours.append(run_likewise(args.likewise, flags, train, test, classes))

    def show(value: float) -> str:
        return f"{1 - value:.1%}" if classes else f"{value:#.4g}"

    cells = [f"{table.name.split('.')[0]:12}"]
    for kind in theirs[0] if theirs else ():
        cells.append(f"{kind} {show(np.mean([fold[kind] for fold in theirs], axis=0).min()):7}")
    if ours:
        tested, reported, error = np.mean([(o.miss, o.reported, o.error) for o in ours], axis=0)
        within = sum(abs(o.miss - o.reported) <= o.error for o in ours)
        cells.append(f"likewise {show(tested):7} reported {show(reported)} ± {100 * error if classes else error:.2g}")
        cells.append(f"within it {within} of {len(ours)}  {', '.join(sorted({o.model for o in ours}))}")
    return "  ".join(cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="+", type=Path, metavar="NAME.train.csv")
    parser.add_argument("--likewise", help="the binary to compare (default: only the baselines)")
    parser.add_argument("--budget", default="10s", help="of each fit (default: 10s)")
    parser.add_argument("--steps", help="of each fit, in place of a budget")
    parser.add_argument("--folds", type=int, default=0, help="cross-validate the training file in so many folds")
    parser.add_argument("--no-baselines", action="store_true", help="run only likewise")
    args = parser.parse_args()
    warnings.simplefilter("ignore")  # of convergence, and of columns that are all blank
    for table in args.tables:
        print(compare(table, args), flush=True)


if __name__ == "__main__":
    main()
