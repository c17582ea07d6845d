"""Decision stumps, decision trees and boosted stumps.

To follow the lecture, read ``criteria`` (entropy and gain), ``stump``, ``tree``, ``growing``,
``pruning`` and ``boosting``, in that order. The three folders only serve those.
"""
