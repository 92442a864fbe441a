package gamemodes

//go:generate go run ../cmd/knightd gen -lang lua -gamemode inventory -out inventory/mod/inventory
