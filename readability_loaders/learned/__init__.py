"""The trained model: features of each block, and two rounds of boosted trees over them."""
