"""The use cases of prize wheels, and the stored records that they hand on."""

from storage.wheels.wheel_spins import Played

__all__ = ["Played"]
