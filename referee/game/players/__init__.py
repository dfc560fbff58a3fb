"""What changes when lines come from the players and from pages, and not only from the umpire's keyboard."""
