"""Gaussian processes against scikit-learn, and a dragged point in Chromium.

python -m benchmarks.gaussian
"""

from functools import partial
from importlib.metadata import version
from statistics import median, quantiles

import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel

from belieflab.engine.continuous import GaussianProcess, Hyper, train
from belieflab.engine.continuous.training import Bounds
from belieflab.engine.model.network import Array

from .chromium import chromium, serving
from .timing import milliseconds, print_table, race

RUNS = {50: 41, 500: 9}
MOVES = 60
START = Hyper(1, 1, 0.1)
QUERY = np.linspace(-5, 5, 200)[:, None]

Points = tuple[Array, Array]

WATCH = """() => {
  const mean = document.querySelector(".gp-curve .mean");
  window.redrawn = new Promise((resolve) => addEventListener("pointermove", ({ timeStamp }) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    });
    observer.observe(mean, { attributes: true });
  }, { once: true, capture: true }));
}"""
"""From the pointer's event to the end of the frame that paints the new mean."""


def noisy_wave(count: int, seed: int) -> Points:
    random = np.random.default_rng(seed)
    x = random.uniform(-5, 5, (count, 1))
    return x, np.sin(2 * x[:, 0]) + random.normal(0, 0.2, count)


def ours(points: Points, *, training: bool) -> float:
    gp = GaussianProcess(*points, train(*points, START)[-1].hyper if training else START)
    gp.predict(QUERY)
    return gp.log_marginal_likelihood


def theirs(points: Points, *, training: bool) -> float:
    """From the same start, within the same bounds, and with no restarts."""
    if training:
        low, high = Bounds.around(*points)
        length, signal, noise = zip(START.values, zip(low.values, high.values, strict=True), strict=True)
        kernel = ConstantKernel(*signal) * RBF(*length) + WhiteKernel(*noise)
        model = GaussianProcessRegressor(kernel, alpha=0)
    else:
        kernel = ConstantKernel(START.signal_variance, "fixed") * RBF(START.lengthscale, "fixed")
        model = GaussianProcessRegressor(kernel, alpha=START.noise_variance, optimizer=None)
    model.fit(*points).predict(QUERY, return_std=True)
    return float(model.log_marginal_likelihood_value_)


def compared(count: int, training: bool) -> dict[str, str]:
    runners = {"Belief Lab": partial(ours, training=training), "scikit-learn": partial(theirs, training=training)}
    cases = [noisy_wave(count, seed) for seed in range(RUNS[count])]
    found, expected = (run(cases[0]) for run in runners.values())
    np.testing.assert_allclose(found, expected, atol=1e-4)
    times = race(runners, cases)
    return {
        "Points": str(count),
        "Job": "Train, fit and predict" if training else "Fit and predict",
        **{name: milliseconds(time) for name, time in times.items()},
        "Ratio": f"{times['scikit-learn'] / times['Belief Lab']:.1f}x",
    }


def drag() -> list[float]:
    """Seconds to redraw after each move of one of 50 points, with three sampled functions."""
    with serving() as origin, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(f"{origin}/gp")
        page.get_by_label("Points", exact=True).select_option("wave")
        page.get_by_text("8 of its 50 rows").first.wait_for()
        box = page.locator('[data-point="12"]').bounding_box()
        assert box
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        times = []
        for move in range(1, MOVES + 1):
            page.evaluate(WATCH)
            page.mouse.move(x + move, y - 4 * move)
            times.append(page.evaluate("window.redrawn") / 1000)
        return times


def main() -> None:
    print(f"NumPy {version('numpy')}, scikit-learn {version('scikit-learn')}; {len(QUERY)} query points; medians\n")
    print_table([compared(count, training) for count in RUNS for training in (False, True)])
    times = drag()
    slow = quantiles(times, n=20)[-1]
    print(f"\nA dragged point among 50 is redrawn in {milliseconds(median(times))}, 95% in {milliseconds(slow)}.")


if __name__ == "__main__":
    main()
