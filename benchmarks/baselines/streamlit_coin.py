"""The coin page in plain Streamlit: stock sliders, scipy.stats, a data frame and Altair."""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st
from scipy import stats

mean = st.slider("Prior mean", 0.01, 0.99, 0.5, 0.01)
strength = st.slider("Prior strength", 2, 100, 10)
flips = st.slider("Flips", 7, 100, 10)
heads = st.slider("Heads", 0, 7, 7)

alpha, beta = mean * strength, (1 - mean) * strength
posterior = stats.beta(alpha + heads, beta + flips - heads)
low, high = posterior.interval(0.95)
theta = np.linspace(0.001, 0.999, 400)
curves = pd.DataFrame(
    {
        "theta": theta,
        "prior": stats.beta.pdf(theta, alpha, beta),
        "likelihood": stats.beta.pdf(theta, heads + 1, flips - heads + 1),
        "posterior": posterior.pdf(theta),
    }
)

chart = alt.Chart(curves).encode(x="theta:Q")
interval = chart.transform_filter((alt.datum.theta >= low) & (alt.datum.theta <= high))
estimate = alt.Chart(pd.DataFrame({"theta": [heads / flips]})).encode(x="theta:Q")
st.altair_chart(
    alt.layer(
        chart.mark_line(color="orange", strokeWidth=6, opacity=0.5).encode(y="likelihood:Q"),
        chart.mark_line(color="blue", strokeDash=[6, 4]).encode(y="prior:Q"),
        interval.mark_area(color="red", opacity=0.2).encode(y="posterior:Q"),
        chart.mark_line(color="red").encode(y="posterior:Q"),
        estimate.mark_rule(strokeDash=[2, 2]),
    )
)
left, middle, right = st.columns(3)
left.metric("Mean", f"{posterior.mean():.3f}")
middle.metric("95% interval", f"{low:.3f} to {high:.3f}")
right.metric("P(θ > 0.5)", f"{posterior.sf(0.5):.3f}")
