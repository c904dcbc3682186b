"""Small grey images as datasets: readers, resampling, rectangle features and drawings."""
