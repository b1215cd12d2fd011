"""Random numbers that depend only on the seed."""

import os
import sys
from _random import Random

entropy = Random(0)


def urandom(size: int) -> bytes:
    return bytes(entropy.getrandbits(8) for _ in range(size))


def install(constants: "set[object]") -> None:
    """A seed that is among the program's `constants` is kept. Any other came from a clock."""
    vars(os).update(urandom=urandom)
    random = sys.modules.get("random")
    if random is None:
        return
    real_seed = random.Random.seed

    def seed(self: Random, a: object = None, version: int = 2) -> None:
        is_constant = isinstance(a, (int, float, str, bytes)) and a in constants
        real_seed(self, a if is_constant else entropy.getrandbits(64), version)

    random.Random.seed = seed
    vars(random).update(seed=random._inst.seed, _urandom=urandom)


def reset(seed: int) -> None:
    entropy.seed(seed)
    if "random" in sys.modules:
        sys.modules["random"].seed()
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(entropy.getrandbits(32))
