"""What is drawn, and the one Altair spec that draws it. No Streamlit."""
