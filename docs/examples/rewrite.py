import numpy as np

z = ((dat - dat.mean()) / dat.std()).to_numpy()  # noqa: F821
values, vectors = np.linalg.eigh(np.cov(z.T))
lambda_ = values[::-1]
scores = z @ vectors[:, ::-1]
