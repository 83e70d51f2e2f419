"""What people can do in a Street Level campaign."""
