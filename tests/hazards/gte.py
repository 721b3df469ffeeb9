"""Which registers each GTE command uses, and for how long. The figures are psx-spx's."""

from dataclasses import dataclass
from functools import cache

NAMES = """VXY0 VZ0 VXY1 VZ1 VXY2 VZ2 RGBC OTZ IR0 IR1 IR2 IR3 SXY0 SXY1 SXY2 SXYP
    SZ0 SZ1 SZ2 SZ3 RGB0 RGB1 RGB2 RES1 MAC0 MAC1 MAC2 MAC3 IRGB ORGB LZCS LZCR
    RT RT+1 RT+2 RT+3 RT+4 TRX TRY TRZ LLM LLM+1 LLM+2 LLM+3 LLM+4 RBK GBK BBK
    LCM LCM+1 LCM+2 LCM+3 LCM+4 RFC GFC BFC OFX OFY H DQA DQB ZSF3 ZSF4 FLAG""".split()

# The latch times come from one console, and moved by up to this much with the code's layout.
MARGIN = 2


def registers(names: str) -> frozenset[int]:
    return frozenset(map(NAMES.index, names.split()))


@dataclass(frozen=True)
class Command:
    name: str
    cycles: int
    latches: dict[int, int]  # for each input, the instructions that must come before a write to it
    outputs: frozenset[int]


def command(name: str, cycles: int, inputs: str, outputs: str) -> Command:
    """In `inputs`, "IR1:0,1,0" gives the times of IR1 and of the two registers after it."""
    latches = {}
    for group in inputs.split():
        first, times = group.split(":")
        for index, time in enumerate(times.split(",")):
            latches[NAMES.index(first) + index] = int(time) + MARGIN
    return Command(name, cycles, latches, registers(outputs + " FLAG"))


QUEUES = registers("SXY0 SXY1 SXY2 SZ0 SZ1 SZ2 SZ3 RGB0 RGB1 RGB2")
VECTOR = "MAC1 MAC2 MAC3 IR1 IR2 IR3"
COLOR = VECTOR + " RGB0 RGB1 RGB2"
SCREEN = VECTOR + " MAC0 IR0 SXY0 SXY1 SXY2 SZ0 SZ1 SZ2 SZ3"

# Every command that pushes a colour copies RGBC's code byte. Where that is all it takes from RGBC
# there is no measurement, so it has its nearest relative's.
LIGHT_ONE = "RGBC:3 LLM:0,0,0,0,0 LCM:2,1,1,2,3 RBK:0,2,1"
LIGHT_IR = "LCM:0,0,0,1,0 RBK:0,0,0"
NCT = "VXY0:0,2,0,1,1,3 RGBC:12 LLM:0,0,3,0,0 LCM:6,3,8,8,6 RBK:8,9,9"
NCCT = "VXY0:0,2,0,1,3,3 RGBC:12 LLM:1,0,3,1,1 LCM:5,3,8,7,5 RBK:9,6,9"
NCDT = "VXY0:0,0,0,1,3,4 RGBC:15 LLM:1,0,3,2,2 LCM:5,4,7,7,5 RBK:7,7,7 RFC:13,14,14"
COMMANDS = {
    0x01: command("RTPS", 15, "VXY0:0,0 RT:0,0,0,0,0 TRX:0,0,0 OFX:1,0 H:1 DQA:4,3", SCREEN),
    0x30: command(
        "RTPT", 23, "VXY0:0,0,3,0,2,0 RT:2,4,4,0,0 TRX:1,4,1 OFX:5,4 H:5 DQA:7,6", SCREEN
    ),
    0x1E: command("NCS", 14, f"VXY0:0,0 {LIGHT_ONE}", COLOR),
    0x1B: command("NCCS", 17, f"VXY0:0,1 {LIGHT_ONE}", COLOR),
    0x13: command("NCDS", 19, f"VXY0:0,1 {LIGHT_ONE} RFC:2,3,4 IR0:4", COLOR),  # IR0 as BFC
    0x20: command("NCT", 30, NCT, COLOR),
    0x3F: command("NCCT", 39, NCCT, COLOR),
    0x16: command("NCDT", 44, f"{NCDT} IR0:15", COLOR),  # IR0 as RGBC
    0x1C: command("CC", 11, f"RGBC:0 IR1:1,2,2 {LIGHT_IR}", COLOR),
    0x14: command("CDP", 13, f"RGBC:1 IR0:2,2,3,2 {LIGHT_IR} RFC:0,2,0", COLOR),
    0x10: command("DPCS", 8, "RGBC:0 IR0:1 RFC:0,0,0", COLOR),
    0x2A: command("DPCT", 17, "RGBC:4 RGB0:4,4,0 IR0:4 RFC:1,2,3", COLOR),
    0x29: command("DCPL", 8, "RGBC:0 IR0:0,1,0,1 RFC:0,0,0", COLOR),
    0x11: command("INTPL", 8, "RGBC:0 IR0:1,0,1,0 RFC:0,0,0", COLOR),
    0x28: command("SQR", 5, "IR1:0,0,1", VECTOR),
    0x0C: command("OP", 6, "IR1:0,1,0 RT:0 RT+2:0 RT+4:0", VECTOR),
    0x06: command("NCLIP", 8, "SXY0:0,1,1", "MAC0"),
    0x2D: command("AVSZ3", 5, "SZ1:0,0,0 ZSF3:0", "MAC0 OTZ"),
    0x2E: command("AVSZ4", 6, "SZ0:0,0,0,0 ZSF4:0", "MAC0 OTZ"),
    0x3D: command("GPF", 5, "RGBC:0 IR0:0,0,0,0", COLOR),
    0x3E: command("GPL", 5, "RGBC:0 IR0:0,0,0,0 MAC1:0,0,0", COLOR),
}


@cache
def command_of(word: int) -> Command | None:
    if word & 63 != 0x12:
        return COMMANDS.get(word & 63)
    # MVMVA has the worst times of the forms that were measured.
    matrix = ("RT:1,1,1,1,1", "LLM:1,1,1,1,1", "LCM:1,1,1,1,1", "RGBC:1 IR0:1 RT+1:1,1")
    vector = ("VXY0:0,2", "VXY1:0,2", "VXY2:0,2", "IR1:1,0,1")
    offset = ("TRX:0,0,0", "RBK:0,0,0", "RFC:0,0,0", "")
    inputs = f"{matrix[word >> 17 & 3]} {vector[word >> 15 & 3]} {offset[word >> 13 & 3]}"
    return command("MVMVA", 8, inputs, VECTOR)


@cache
def changed_by_write(register: int) -> frozenset[int]:
    others = {"SXYP": "SXY0 SXY1 SXY2", "IRGB": "IR1 IR2 IR3", "LZCS": "LZCR"}
    return registers(others.get(NAMES[register], "")) | {register}


@cache
def seen_by_read(register: int) -> frozenset[int]:
    views = {"SXYP": "SXY2", "IRGB": "IR1 IR2 IR3", "ORGB": "IR1 IR2 IR3"}
    return registers(views.get(NAMES[register], NAMES[register]))


def write_delay(register: int) -> int:
    """The instructions that must come between a write and its use."""
    return 3 if NAMES[register] in ("IRGB", "LZCS") else 2
