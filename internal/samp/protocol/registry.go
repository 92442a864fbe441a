package protocol

import "reflect"

// FromClient returns a new message of a kind that clients send, or nil.
func FromClient(k Kind) Message { return clientMessages.create(k) }

// FromServer returns a new message of a kind that servers send, or nil.
func FromServer(k Kind) Message { return serverMessages.create(k) }

type registry map[Kind]reflect.Type

func register(messages ...Message) registry {
	r := make(registry, len(messages))
	for _, m := range messages {
		r[m.Kind()] = reflect.TypeOf(m).Elem()
	}
	return r
}

func (r registry) create(k Kind) Message {
	t, ok := r[k]
	if !ok {
		return nil
	}
	return reflect.New(t).Interface().(Message)
}

var clientMessages = register(
	&ClickPlayer{}, &ClientJoin{}, &EnterVehicle{}, &SelectedObject{}, &Command{}, &Spawn{}, &Death{},
	&NPCJoin{}, &DialogResponse{}, &ClickTextDraw{}, &VehicleEvent{}, &Chat{}, &ClientCheckResponse{},
	&VehicleDamage{}, &Damage{}, &EditedAttachedObject{}, &EditedObject{}, &InteriorChanged{},
	&ClickMap{}, &RequestClass{}, &RequestSpawn{}, &PickedUpPickup{}, &MenuSelect{},
	&VehicleDestroyed{}, &MenuQuit{}, &ExitVehicle{}, &RequestScores{}, &CameraTarget{}, &DamageActor{},
	&DriverSync{}, &RconCommand{}, &AimSync{}, &WeaponsUpdate{}, &StatsUpdate{}, &BulletSync{},
	&OnFootSync{}, &UnoccupiedSync{}, &TrailerSync{}, &PassengerSync{}, &SpectatorSync{},
)

var serverMessages = register(
	&SetPlayerName{}, &SetPlayerPos{}, &SetPlayerPosFindZ{}, &SetPlayerHealth{},
	&TogglePlayerControllable{}, &PlaySound{}, &SetWorldBounds{}, &GivePlayerMoney{},
	&SetPlayerFacingAngle{}, &ResetPlayerMoney{}, &ResetPlayerWeapons{}, &GivePlayerWeapon{},
	&SetVehicleParamsEx{}, &PlayerEnterVehicle{}, &BeginObjectSelect{}, &CancelEdit{}, &SetPlayerTime{},
	&ToggleClock{}, &WorldPlayerAdd{}, &SetShopName{}, &SetPlayerSkillLevel{}, &SetPlayerDrunkLevel{},
	&Create3DTextLabel{}, &DisableCheckpoint{}, &SetRaceCheckpoint{}, &DisableRaceCheckpoint{},
	&GameModeRestart{}, &PlayAudioStream{}, &StopAudioStream{}, &RemoveBuilding{}, &CreateObject{},
	&SetObjectPos{}, &SetObjectRot{}, &DestroyObject{}, &SetVirtualWorld{}, &DeathMessage{},
	&SetMapIcon{}, &RemoveVehicleComponent{}, &Delete3DTextLabel{}, &ChatBubble{}, &UpdateTime{},
	&ShowDialog{}, &DestroyPickup{}, &LinkVehicleToInterior{}, &SetPlayerArmour{}, &SetArmedWeapon{},
	&SetSpawnInfo{}, &SetPlayerTeam{}, &PutPlayerInVehicle{}, &RemovePlayerFromVehicle{},
	&SetPlayerColour{}, &GameText{}, &ForceClassSelection{}, &AttachObjectToPlayer{}, &InitMenu{},
	&ShowMenu{}, &HideMenu{}, &CreateExplosion{}, &ShowNameTag{}, &AttachCameraToObject{},
	&InterpolateCamera{}, &SelectTextDraw{}, &SetObjectMaterial{}, &GangZoneStopFlash{},
	&ApplyAnimation{}, &ClearAnimations{}, &SetSpecialAction{}, &SetFightingStyle{},
	&SetPlayerVelocity{}, &SetVehicleVelocity{}, &ClientMessage{}, &SetWorldTime{}, &CreatePickup{},
	&PlayerVehicleEvent{}, &MoveObject{}, &PlayerChat{}, &ClientCheck{}, &EnableStuntBonus{},
	&TextDrawSetString{}, &SetVehicleDamage{}, &SetCheckpoint{}, &ShowGangZone{}, &ToggleWidescreen{},
	&PlayCrimeReport{}, &SetAttachedObject{}, &BeginAttachedObjectEdit{}, &BeginObjectEdit{},
	&HideGangZone{}, &GangZoneFlash{}, &StopObject{}, &SetNumberPlate{}, &ToggleSpectating{},
	&SpectatePlayer{}, &SpectateVehicle{}, &ClassResponse{}, &SpawnResponse{}, &ConnectionRejected{},
	&SetWantedLevel{}, &ShowTextDraw{}, &HideTextDraw{}, &ServerJoin{}, &ServerQuit{}, &InitGame{},
	&RemoveMapIcon{}, &SetWeaponAmmo{}, &SetGravity{}, &SetVehicleHealth{}, &AttachTrailer{},
	&DetachTrailer{}, &SetWeather{}, &SetPlayerSkin{}, &PlayerExitVehicle{}, &ScoresAndPings{},
	&SetInterior{}, &SetCameraPos{}, &SetCameraLookAt{}, &SetVehiclePos{}, &SetVehicleZAngle{},
	&SetVehicleParamsForPlayer{}, &SetCameraBehindPlayer{}, &WorldPlayerRemove{}, &WorldVehicleAdd{},
	&WorldVehicleRemove{}, &WorldPlayerDeath{}, &DisableVehicleCollisions{}, &EnableCameraTarget{},
	&ShowActor{}, &HideActor{}, &ApplyActorAnimation{}, &ClearActorAnimations{}, &SetActorFacingAngle{},
	&SetActorPos{}, &SetActorHealth{}, &RelayedDriverSync{}, &RelayedAimSync{}, &RelayedBulletSync{},
	&RelayedOnFootSync{}, &MarkersSync{}, &RelayedUnoccupiedSync{}, &RelayedTrailerSync{},
	&RelayedPassengerSync{},
)
