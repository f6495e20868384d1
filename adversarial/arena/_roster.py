"""The roster's public names, which `adversarial.arena` loads from here on first use."""

from adversarial.agents.roster import ROSTER, roster_agent

__all__ = ["ROSTER", "roster_agent"]
