"""Island War: a hex campaign whose battles are fought in Combat Mission."""
