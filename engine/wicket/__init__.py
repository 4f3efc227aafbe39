"""The rules of Wicket the Ewok."""
