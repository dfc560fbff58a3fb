"""The rules of the Jump Trooper article."""
