"""Stands in for `time`: the rig sets the clock, and the firmware's nap lasts until it does so again."""

import world

PERIOD = 1 << 30


def ticks_ms():
    return world.now % PERIOD


def ticks_diff(later, earlier):
    return (later - earlier + PERIOD // 2) % PERIOD - PERIOD // 2


def sleep_us(us):
    pass


def sleep_ms(ms):
    world.replies.write("\n")
    world.now = world.listen()
