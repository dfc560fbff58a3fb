"""What every layer uses: frozen data, refusals and wording."""
