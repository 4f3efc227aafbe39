"""What readings and lights mean, the journal, the page and the commands. Private."""
