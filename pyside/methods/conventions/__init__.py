"""PCA and correspondence analysis in the scalings and signs of R's other functions."""
