"""The pages: a server inside the program, for a TV, the players' phones and the umpire's tablet."""
