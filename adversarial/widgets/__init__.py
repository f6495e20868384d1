"""Live widgets. Each also leaves a static picture, for readers with no kernel."""

from adversarial.widgets._explore import explore
from adversarial.widgets._flashcards import flashcards
from adversarial.widgets._growth import growth
from adversarial.widgets._play import play
from adversarial.widgets._practice import practice
from adversarial.widgets._quiz import quiz
from adversarial.widgets._replay import replay
from adversarial.widgets._sliders import sliders
from adversarial.widgets._stepper import stepper
from adversarial.widgets._winners import winner_map

__all__ = [
    "explore",
    "flashcards",
    "growth",
    "play",
    "practice",
    "quiz",
    "replay",
    "sliders",
    "stepper",
    "winner_map",
]
