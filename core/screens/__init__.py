"""What a page declares, and what a view puts on the screen. No Streamlit."""
