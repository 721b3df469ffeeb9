"""What a MIPS I instruction does, as far as hazards go."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache

K0, K1, GP, SP, FP, RA = range(26, 32)


class Flow(Enum):
    STRAIGHT = auto()
    BRANCH = auto()  # may fall through
    JUMP = auto()


@dataclass(frozen=True)
class Instruction:
    valid: bool = True
    reads: tuple[int, ...] = ()
    writes: int = 0  # $zero stands for none
    loads: bool = False  # what it writes comes one instruction late
    flow: Flow = Flow.STRAIGHT
    offset: int | None = None  # in bytes from the delay slot
    region_target: int | None = None  # the low 28 bits
    reads_product: tuple[str, ...] = ()
    writes_product: tuple[str, ...] = ()
    gte_read: int | None = None
    gte_write: int | None = None
    gte_command: int | None = None

    @property
    def calls(self) -> bool:
        return self.flow != Flow.STRAIGHT and self.writes != 0

    def target(self, address: int) -> int | None:
        """None for a jump through a register."""
        if self.offset is not None:
            return address + 4 + self.offset
        if self.region_target is not None:
            return (address + 4) & 0xF0000000 | self.region_target
        return None


INVALID = Instruction(valid=False)


def immediate(word: int) -> int:
    return (word & 0x7FFF) - (word & 0x8000)


def fields(word: int) -> tuple[int, int, int, int]:
    """The opcode, rs, rt and rd."""
    return word >> 26, word >> 21 & 31, word >> 16 & 31, word >> 11 & 31


def decode_special(word: int) -> Instruction:
    """Later processors gave meanings to the fields that must be zero here."""
    _, rs, rt, rd = fields(word)
    function = word & 63
    if function in (0, 2, 3):  # shifts by a constant
        return Instruction(valid=not rs, reads=(rt,), writes=rd)
    if function in (12, 13):  # SYSCALL, BREAK
        return Instruction()
    if word >> 6 & 31:
        return INVALID
    if function in (4, 6, 7, 42, 43) or 32 <= function <= 39:
        return Instruction(reads=(rs, rt), writes=rd)
    if function in (8, 9):  # JR, JALR
        return Instruction(reads=(rs,), writes=rd, flow=Flow.JUMP)
    if function in (16, 18):  # MFHI, MFLO
        return Instruction(writes=rd, reads_product=("hi" if function == 16 else "lo",))
    if function in (17, 19):  # MTHI, MTLO
        return Instruction(reads=(rs,), writes_product=("hi" if function == 17 else "lo",))
    if 24 <= function <= 27:  # MULT, DIV
        return Instruction(reads=(rs, rt), writes_product=("hi", "lo"))
    return INVALID


def decode_coprocessor(word: int) -> Instruction:
    opcode, rs, rt, rd = fields(word)
    gte = opcode == 18
    if rs >= 16:
        return Instruction(gte_command=word & 0x1FFFFFF) if gte else Instruction(word == 0x42000010)
    if word & 0x7FF or rs not in ((0, 2, 4, 6) if gte else (0, 4)):
        return INVALID
    register = rd + (32 if rs & 2 else 0) if gte else None
    if rs < 4:
        return Instruction(writes=rt, loads=True, gte_read=register)
    return Instruction(reads=(rt,), gte_write=register)


@cache
def decode(word: int) -> Instruction:
    opcode, rs, rt, _ = fields(word)
    branch = Instruction(reads=(rs,), flow=Flow.BRANCH, offset=4 * immediate(word))
    if opcode == 0:
        return decode_special(word)
    if opcode == 1 and rt in (0, 1, 16, 17):  # BLTZ, BGEZ, and those that link
        flow = Flow.JUMP if rt & 1 and not rs else Flow.BRANCH
        return replace(branch, flow=flow, writes=RA if rt & 16 else 0)
    if opcode in (2, 3):  # J, JAL
        target = (word & 0x3FFFFFF) << 2
        return Instruction(flow=Flow.JUMP, region_target=target, writes=RA if opcode == 3 else 0)
    if 4 <= opcode <= 7:
        flow = Flow.JUMP if opcode == 4 and rs == rt else Flow.BRANCH
        return replace(branch, flow=flow, reads=(rs, rt))
    if 8 <= opcode <= 15:  # arithmetic with a constant
        return Instruction(reads=(rs,), writes=rt)
    if opcode in (16, 18):
        return decode_coprocessor(word)
    if 32 <= opcode <= 38:  # LWL and LWR get a pending load of their target forwarded
        return Instruction(reads=(rs,), writes=rt, loads=True)
    if opcode in (40, 41, 42, 43, 46):  # stores
        return Instruction(reads=(rs, rt))
    if opcode == 50:  # LWC2
        return Instruction(reads=(rs,), gte_write=rt)
    if opcode == 58:  # SWC2
        return Instruction(reads=(rs,), gte_read=rt)
    return INVALID  # the console has no floating-point unit either
