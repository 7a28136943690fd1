"""The coin page in Shiny for Python: stock sliders, scipy.stats and matplotlib."""

import matplotlib.pyplot as plt
import numpy as np
from scipy import stats
from shiny.express import input, render, ui

ui.input_slider("mean", "Prior mean", 0.01, 0.99, 0.5, step=0.01)
ui.input_slider("strength", "Prior strength", 2, 100, 10)
ui.input_slider("flips", "Flips", 7, 100, 10)
ui.input_slider("heads", "Heads", 0, 7, 7)


@render.plot
def chart() -> plt.Figure:
    alpha, beta = input.mean() * input.strength(), (1 - input.mean()) * input.strength()
    heads, tails = input.heads(), input.flips() - input.heads()
    posterior = stats.beta(alpha + heads, beta + tails)
    low, high = posterior.interval(0.95)
    theta = np.linspace(0.001, 0.999, 400)
    density = posterior.pdf(theta)

    figure, axes = plt.subplots()
    axes.plot(theta, stats.beta.pdf(theta, heads + 1, tails + 1), "orange", lw=6, alpha=0.5)
    axes.plot(theta, stats.beta.pdf(theta, alpha, beta), "b--")
    axes.plot(theta, density, "r")
    axes.fill_between(theta, density, where=(low <= theta) & (theta <= high), color="r", alpha=0.2)
    axes.axvline(heads / (heads + tails), linestyle=":")
    return figure
