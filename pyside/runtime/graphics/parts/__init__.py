"""What is added to a plot that has been started."""

from pyside.runtime.graphics.parts import axes, frames, legends, shapes, titles

__all__ = ["axes", "frames", "legends", "shapes", "titles"]
