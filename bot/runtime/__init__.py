"""What runs between Discord and the service: answers, clicks, message writers, the timer and the AI."""
