package raknet

// RakNet's packet ids: the first byte of an offline datagram or of a message.
// go generate copies each comment into the error for a script that asks for the id.
const (
	IDPing            = 6  // ping
	IDOfflinePing     = 7  // offline ping
	IDOfflinePingOpen = 8  // offline ping
	IDPong            = 9  // pong
	IDAskStaticData   = 10 // request for static data
	IDRequest         = 11 // connection request
	IDAuth            = 12 // authentication
	IDRPC             = 20 // RPC
	IDKeepAlive       = 23 // keep-alive
	IDOpenRequest     = 24 // open request
	IDOpenReply       = 25 // open reply
	IDCookie          = 26 // cookie
	IDInUse           = 29 // failed attempt
	IDConnected       = 30 // new connection
	IDFull            = 31 // server full
	IDDisconnect      = 32 // disconnect
	IDConnectionLost  = 33 // lost connection
	IDAccepted        = 34 // accepted connection
	IDBanned          = 36 // ban
	IDWrongPassword   = 37 // wrong password
	IDCorrupt         = 38 // corrupt datagram
	IDOfflinePong     = 39 // offline pong
	IDTimestamp       = 40 // timestamp
	IDStaticData      = 41 // static data
)

// isControl tells the transport's own messages from those that it only carries.
func isControl(id byte) bool {
	switch id {
	case IDPing, IDPong, IDAskStaticData, IDRequest, IDAuth, IDKeepAlive, IDConnected,
		IDFull, IDDisconnect, IDAccepted, IDBanned, IDWrongPassword, IDStaticData:
		return true
	}
	return false
}
