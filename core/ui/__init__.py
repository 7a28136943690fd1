"""Streamlit: the router, the stage that shows any page, and its dialogs."""
