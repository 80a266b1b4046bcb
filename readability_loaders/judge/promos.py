"""Decides what each block in or near the content is for, from the role model's probabilities."""

import numpy as np

from readability_loaders.judge.decoding import decode, log_odds
from readability_loaders.judge.regions import T
from readability_loaders.learned.models import RoleScores
from readability_loaders.learned.role_words import LEARNT_ROLES
from readability_loaders.learned.tokens import COLON
from readability_loaders.page.model import Ints
from readability_loaders.roles import BIO, BOILERPLATE, CONTENT, PROMOS, ROLES

_ROLE_NAMES = np.array(ROLES)


def decide_roles(inputs, roles, marks, threshold, *, exempt):
    evidence = inputs.evidence
    p = marks.confidences
    may = (roles.promo > 0) & ~exempt
    odds = log_odds(roles.promo) - log_odds(threshold) + T["pb"] - T["pc"] * np.clip(log_odds(p), -2, 4)
    odds[~may] = -99
    promos = decode(odds, _ties(evidence, may))
    others = may & ~promos & (log_odds(roles.other) - T["oc"] * np.clip(log_odds(p), -2, 4) > T["ob"])
    marks.roles[marks.kept] = CONTENT
    marks.roles[promos] = _likeliest(roles, PROMOS)[promos]
    marks.roles[others] = _likeliest(roles, (BIO, BOILERPLATE))[others]
    marks.kept[promos | others] = False


def _ties(evidence, may):
    containers = evidence.containers
    near = containers.around[0]
    nxt = lambda a: np.roll(a, -1)
    same = near == nxt(near)
    length = containers.totals(evidence.sizes)
    small = (length < T["small"]) & (length < length[0] / 4)
    within = lambda a, b: small[a] & (containers.starts[a] <= b) & (b < containers.stops[a])
    here = np.arange(len(near))
    boxed = within(near, here + 1) | within(nxt(near), here) | within(containers.around[1], here + 1)
    is_item = evidence.is_kind("list_item")
    ties = T["pbox"] * boxed + T["plist"] * (same & is_item & nxt(is_item))
    ties = ties + T["pcolon"] * ((evidence.prose.last_kinds == COLON) & nxt(is_item))
    return ties * (may & nxt(may))


def _likeliest(roles: RoleScores, among: tuple[int, ...]) -> Ints:
    return np.array(among)[roles.odds[[LEARNT_ROLES.index(role) for role in among]].argmax(axis=0)]


def explain_promos(inputs, scores, roles, marks):
    pass
