package wire

import "reflect"

// FrameFor returns an empty frame for a payload of the mod channel, or nil.
func FrameFor(payload []byte) Frame {
	for _, f := range []Frame{
		&Hello{}, &Welcome{}, &Refusal{}, &Goodbye{}, &Commands{}, &Mismatches{},
		&Call{}, &Result{}, &Failure{},
		&Offer{}, &Credit{}, &Data{}, &Withdraw{}, &Decline{},
		&StreamWatch{}, &StreamStart{}, &StreamData{}, &StreamStep{},
		&StreamBegin{}, &StreamChange{}, &StreamEnd{}, &StreamRefusal{},
		&SecureOpen{}, &SecureReply{}, &SecureProof{}, &SecureAccept{}, &SecureRefusal{}, &Sealed{},
		&SecureExpired{}, &SecurePlain{},
	} {
		if len(payload) >= HeaderSize && f.Op() == Op(payload[0]) {
			return f
		}
	}
	return nil
}

// NameOf is what tools call a frame, which may be nil.
func NameOf(f Frame) string {
	if f == nil {
		return "ModUnknown"
	}
	return "Mod" + reflect.TypeOf(f).Elem().Name()
}
