"""The first view of a game, under the name by which `bench` asks for it."""

from autosolver.strategy.view import GameView


class Position(GameView):
    def view(self) -> GameView:
        return self
