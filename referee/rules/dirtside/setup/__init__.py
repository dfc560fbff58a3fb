"""Setting up: deployment, the scenario's limits, and corrections."""
