"""Views, each written once for every page that offers it. No Streamlit."""
