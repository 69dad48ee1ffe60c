"""A referee's desk for GDW's Bloody Kasserine and Race for Tunis, with David Cann's house rules."""
