"""The three k-means algorithms of R, from given centres.

Rounded data are full of ties, which the last bit of a distance settles. So every sum here is taken
term by term, in the order of the published algorithms, and the clusters are R's on such data too.
"""
