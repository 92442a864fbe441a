// Package e2e tests Knight as its users meet it: a whole server with a gamemode
// and bots, in virtual time or as the built commands on loopback.
//
// It is one package, with a file for each subject, because linking the script
// engine into a test binary takes seconds.
package e2e
