"""What all rules share: state, commands, questions, rulings and views."""
