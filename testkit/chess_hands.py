"""Chess players with sloppy hands. They keep the true game on a board of python-chess's."""

from collections import Counter
from random import Random

import chess

from testkit.fingers import Fingers
from testkit.table import open_table

HABITS = (
    "sliding",
    "bouncing",
    "putting back",
    "knocking over",
    "holding a minute",
    "changing mind",
    "starting at once",
    "dawdling",
    "overlapping",
    "pausing",
)
PROMOTIONS = (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)


def choose(board, random):
    """Mate if it can. Else at random, with a liking for the moves that are hard to read."""
    moves = list(board.legal_moves)

    def weight(move):
        if board.is_castling(move) or board.is_en_passant(move):
            return 60
        piece = board.piece_type_at(move.from_square)
        if board.is_capture(move) or move.promotion:
            return 5
        is_keeping_rights = piece in (chess.KING, chess.ROOK) and board.has_castling_rights(board.turn)
        return 0.1 if is_keeping_rights else 2 if piece == chess.PAWN else 1

    for move in filter(board.gives_check, moves):
        board.push(move)
        is_mate = board.is_checkmate()
        board.pop()
        if is_mate:
            return move
    return random.choices(moves, list(map(weight, moves)))[0]


def play_chess(seed, most_moves=None):
    """One game, with two habits drawn for each move. Returns counts."""
    with open_table("game chess;player white;player black", "chessboard-64") as table:
        players = Players(table, Random(f"chess {seed}"))
        players.play(most_moves)
        return players.counts


class Players:
    def __init__(self, table, random):
        self.table, self.random, self.board = table, random, chess.Board()
        squares = map(chess.square_name, self.board.piece_map())
        self.fingers = Fingers(table, random, {square: square for square in squares})
        self.counts = Counter(games=1)

    @property
    def meant(self):
        return tuple(move.uci() for move in self.board.move_stack)

    @property
    def recorded(self):
        return self.table.match.state.moves

    def play(self, most_moves):
        board, fingers, counts = self.board, self.fingers, self.counts
        while not (board.is_game_over() or board.ply() == most_moves or counts["misread"] or counts["stuck"]):
            fingers.habits, fingers.saw_fixing = set(self.random.sample(HABITS, 2)), False
            move = choose(board, self.random)
            kind = self.kind_of(move)
            fingers.fidget([self.on(square) for square in chess.SquareSet(board.occupied_co[board.turn])])
            getattr(self, kind.replace(" ", "_"))(move)
            board.push(move)
            counts.update(["moves", kind])
            is_last = board.is_game_over() or board.ply() == most_moves
            may_hurry = not (move.promotion or is_last) and self.recorded == self.meant[:-1]
            if may_hurry and "overlapping" in fingers.habits:
                fingers.next_hand_is_early = True
            elif may_hurry and "starting at once" in fingers.habits:
                fingers.wait(100, 400)
            else:
                self.see_it_counted(kind)
            counts["false alarms"] += fingers.saw_fixing
        counts["stuck"] += board.is_game_over() and not counts["misread"] and self.table.mode != "over"

    def kind_of(self, move):
        board = self.board
        if board.is_castling(move) or board.is_en_passant(move):
            return "castling" if board.is_castling(move) else "en passant"
        return "promotion" if move.promotion else "capture" if board.is_capture(move) else "plain"

    def on(self, square):
        return next(piece for piece, cell in self.fingers.where.items() if cell == chess.square_name(square))

    def pause(self):
        self.fingers.wait(*((2500, 6000) if "dawdling" in self.fingers.habits else (100, 1200)))

    def carry(self, start, end):
        self.fingers.carry([self.on(start)], chess.square_name(end))

    def plain(self, move):
        board, start = self.board, move.from_square
        others = [m for m in board.legal_moves if m.from_square == start and m != move]
        if "changing mind" in self.fingers.habits and (others := list(filter(self.is_quiet, others))):
            self.carry(start, start := self.random.choice(others).to_square)
            self.fingers.wait(100, 5000)
        self.carry(start, move.to_square)

    def is_quiet(self, move):
        """A move that ends the game cannot be thought better of."""
        after = self.board.copy()
        after.push(move)
        return self.kind_of(move) == "plain" and not after.is_game_over()

    def capture(self, move):
        fingers, own, victim = self.fingers, self.on(move.from_square), self.on(move.to_square)
        way = self.random.choice(["victim first", "own first", "both hands", "pushed off"])
        if way == "victim first":
            fingers.lift([victim])
            self.pause()
            return self.carry(move.from_square, move.to_square)
        fingers.lift([own])
        fingers.wait(0, 60) if way == "both hands" else self.pause()
        fingers.lift([victim])
        fingers.wait(30, 100) if way == "pushed off" else fingers.wait(150, 700)
        return fingers.place([own], chess.square_name(move.to_square))

    def castling(self, move):
        rank, is_short = chess.square_rank(move.to_square), self.board.is_kingside_castling(move)
        rook = [chess.square(file, rank) for file in ((7, 5) if is_short else (0, 3))]
        trips = self.random.sample([(move.from_square, move.to_square), rook], 2)
        if self.random.random() < 1 / 3:
            target = {self.on(start): chess.square_name(end) for start, end in trips}
            self.fingers.habits.add("both hands")
            return self.fingers.go_to(target)
        self.carry(*trips[0])
        self.pause()
        return self.carry(*trips[1])

    def en_passant(self, move):
        victim = self.on(chess.square(chess.square_file(move.to_square), chess.square_rank(move.from_square)))
        deeds = [lambda: self.fingers.lift([victim]), lambda: self.carry(move.from_square, move.to_square)]
        first, second = self.random.sample(deeds, 2)
        first()
        self.pause()
        second()

    def promotion(self, move):
        """The pawn goes there, and half the time is then changed for the new piece."""
        self.capture(move) if self.board.is_capture(move) else self.carry(move.from_square, move.to_square)
        if self.random.random() < 0.5:
            self.pause()
            self.fingers.lift([piece := self.on(move.to_square)])
            self.pause()
            self.fingers.place([piece], chess.square_name(move.to_square))

    def see_it_counted(self, kind):
        """Wait for the other side's lights. If they do not come, press OK; and answer what is asked."""
        table, pressed = self.table, False
        self.fingers.wait(700, 2800)
        for _ in range(4):
            if self.recorded == self.meant:
                break
            if table.scene.offer is None:
                table.press("ok")
                pressed = True
            if table.scene.offer is not None:
                pressed |= kind != "promotion" or len(table.scene.options) != len(PROMOTIONS)
                self.answer()
            self.fingers.wait(700)
        self.counts["buttons"] += pressed
        if self.recorded != self.meant:
            self.counts["stuck" if self.recorded == self.meant[: len(self.recorded)] else "misread"] += 1

    def answer(self):
        for _ in self.table.scene.options:
            if (moves := self.table.scene.offer.moves) == self.meant[: len(moves)]:
                return self.table.press("ok")
            self.table.press("next")
        return self.table.press("undo")
