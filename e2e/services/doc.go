// Package services tests files, passwords, fetch and the cluster, and the roleplay gamemode,
// which uses them together.
package services
