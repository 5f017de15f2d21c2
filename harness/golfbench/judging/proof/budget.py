"""How the prover gives up: by a count of steps, so that a busy machine gives the same outcome."""

STEPS = 400_000
TOO_COMPLEX = "it is too complex for the prover's budget"


class GiveUp(Exception):
    """The pattern cannot be decided. The message is a phrase for the golfer."""


class Budget:
    """The steps that one proof has left. A step is one or two microseconds of work."""

    def __init__(self, steps: int = STEPS) -> None:
        self.left = steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise GiveUp(TOO_COMPLEX)
