"""The same analysis in scikit-learn 1.9, on the folds that `classify` exported.

Run as a script, it remakes data/awkward.*.csv."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

NAMES = ("svm", "random-forest", "naive-bayes", "knn")


class Filters(TransformerMixin, BaseEstimator):
    def fit(self, x, y=None):
        varied = np.flatnonzero((x == np.median(x, axis=0)).mean(axis=0) <= 0.98)
        r, kept = np.abs(np.atleast_2d(np.corrcoef(x[:, varied].T))), []
        for i in range(len(varied)):
            if not (r[i, kept] > 0.95).any():
                kept.append(i)
        self.kept_ = varied[kept]
        return self

    def transform(self, x):
        return x[:, self.kept_]


class RelativeSvc(SVC):
    def fit(self, x, y):
        self.gamma /= x.var(axis=0).sum()
        return super().fit(x, y)


class BalancedNeighbours(KNeighborsClassifier):
    def predict(self, x):
        return self.classes_[(self.predict_proba(x) / np.bincount(self._y)).argmax(axis=1)]


def make_model(name, n_classes, published):
    weight = None if published else "balanced"
    if name == "svm":
        grid = [{"gamma": [gamma], "C": [0.1, 1, 10, 100]} for gamma in (0.01, 0.1, 1, 10)]
        return RelativeSvc(class_weight=weight), grid
    if name == "random-forest":
        return RandomForestClassifier(class_weight=weight, random_state=1), [{"min_samples_split": [40, 10, 2]}]
    if name == "naive-bayes":
        priors = None if published else [1 / n_classes] * n_classes
        return GaussianNB(priors=priors), [{"var_smoothing": [1, 0.1, 1e-3, 1e-9]}]
    model = KNeighborsClassifier() if published else BalancedNeighbours()
    return model, [{"n_neighbors": [25, 15, 9, 5, 3, 1]}]


def predict_fold(name, x, y, tuning, published, fixed):
    """`tuning` is NaN in the rows that are held out."""
    held = np.isnan(tuning)
    model, grid = make_model(name, len(set(y)), published)
    scale = "passthrough" if published else StandardScaler()
    steps = [("impute", SimpleImputer(strategy="median")), ("filter", Filters()), ("scale", scale)]
    search = Pipeline([*steps, ("model", model.set_params(**fixed))])
    if not fixed:
        grid = [{f"model__{key}": values for key, values in part.items()} for part in grid]
        scoring = "accuracy" if published else "balanced_accuracy"
        search = GridSearchCV(search, grid, scoring=scoring, cv=PredefinedSplit(tuning[~held]))
    return search.fit(x[~held], y[~held]).predict(x[held])


def predict(name, table, out, n_jobs=1, published=False, tunes=True):
    """A class for each row of folds.csv. Unless it `tunes`, it takes the parameters that Interkey chose."""
    folds = pd.read_csv(Path(out, "folds.csv"), dtype={"label": str})
    x = pd.read_csv(table).drop(columns=["writer", "mood"]).to_numpy(float)
    ours = {"cost": "C", "relative_gamma": "gamma", "smallest_split": "min_samples_split",
            "smoothing": "var_smoothing", "k": "n_neighbors"}  # fmt: skip
    jobs, places = [], []
    for choice in pd.read_csv(Path(out, name, "tuning.csv")).to_dict("records"):
        rows = folds[folds["repeat"] == choice["repeat"]]
        fixed = {} if tunes else {ours[key]: value for key, value in choice.items() if key in ours}
        tuning = rows[f"tuning_{choice['fold']}"].to_numpy(float)
        y = rows["label"].to_numpy(str)
        jobs.append(delayed(predict_fold)(name, x[rows["row"] - 1], y, tuning, published, fixed))
        places.append(rows.index[np.isnan(tuning)])
    for place, classes in zip(places, Parallel(n_jobs)(jobs)):
        folds.loc[place, name] = classes
    return folds[name]


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    import studies
    from support import cli

    for protocol, flags in {"default": ["--repeats=1"], "published": ["--as-published"]}.items():
        with tempfile.TemporaryDirectory() as folder:
            table, out = studies.write(f"{folder}/t.csv", studies.awkward()), f"{folder}/out"
            cli("classify", table, "--label=mood", *flags, "--out", out)
            expected = pd.read_csv(f"{out}/folds.csv")[["fold"]]
            for name in NAMES:
                for column, tunes in {name: True, f"{name}-same-parameters": False}.items():
                    expected[column] = predict(name, table, out, 1, protocol == "published", tunes)
            expected.to_csv(Path(__file__).with_name("data") / f"awkward.{protocol}.csv", index=False)
