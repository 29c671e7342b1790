"""Certificates: the refutations that make an answer's claim of absence checkable.

A family lists the claims, and each claim builds its formula from the problem and from advice that
it does not trust. The writer takes that advice from the family's adviser, and the checker from
the stored certificate.
"""
