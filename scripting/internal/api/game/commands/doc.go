// Package commands declares the script functions for chat commands.
package commands
