@tool
extends "welkin_player.gd"
## A Welkin sun on a quad that faces the camera. Scale the node to size it.

const LightProbe := preload("welkin_meter.gd")
const LIGHT_INTERVAL_S := 0.25

## Whether the Light child follows the sun's colour and its light_energy parameter.
@export var drives_light := true:
	set(value):
		drives_light = value
		_is_edited = true

var _light_probe: LightProbe


func _apply_material(material: ShaderMaterial) -> void:
	set(&"material_override", material)
	_light_probe = LightProbe.new(_textures.light_probe)


func _update_scene(delta: float, edited: bool, time_changed: bool) -> void:
	var is_discontinuous := _textures.run_passes(time_changed, false) or edited
	var light_changed: bool = time_changed and data.get_meta(&"light_depends_on_time")
	var light := get_node_or_null(^"Light") as Light3D
	if light and drives_light and _light_probe.update(delta, is_discontinuous, light_changed, LIGHT_INTERVAL_S):
		_light_probe.apply_to_light(light, LightProbe.Row.SUN)
